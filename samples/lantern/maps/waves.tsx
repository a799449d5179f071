<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="waves" tilewidth="16" tileheight="16" tilecount="10" columns="5">
 <image source="waves.png" width="80" height="32"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="200"/>
   <frame tileid="1" duration="200"/>
   <frame tileid="2" duration="200"/>
   <frame tileid="3" duration="200"/>
   <frame tileid="4" duration="400"/>
  </animation>
 </tile>
 <tile id="7">
  <animation>
   <frame tileid="7" duration="200"/>
   <frame tileid="8" duration="200"/>
   <frame tileid="9" duration="400"/>
   <frame tileid="5" duration="200"/>
   <frame tileid="6" duration="200"/>
  </animation>
 </tile>
</tileset>
