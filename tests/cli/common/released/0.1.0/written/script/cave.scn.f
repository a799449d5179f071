scene: cave
    320 s.w!
    240 s.h!
    0 s.layer [[
        tileset: tilesets/cave.png 16 16
        z" data/levels/cave-ground.stm" l.zstm!
    ]]
    1 s.layer [[
        tileset: tilesets/cave.png 16 16
        z" data/levels/cave-props.stm" l.zstm!
    ]]
;scene
\ scenec replaces this scene and its list until edited: 0b9abb21 78d8ad82
