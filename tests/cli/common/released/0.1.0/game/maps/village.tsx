<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="village" tilewidth="16" tileheight="16" tilecount="72" columns="8">
 <image source="../data/bitmaps/tilesets/village.png" width="128" height="144"/>
</tileset>
