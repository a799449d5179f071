scene: cave
    20 16 * s.w!
    15 16 * s.h!
    0 s.layer [[
        tileset: tilesets/cave.png 16 16
        z" data/levels/cave-ground.stm" l.zstm!
    ]]
    1 s.layer [[
        tileset: tilesets/cave.png 16 16
        z" data/levels/cave-props.stm" l.zstm!
    ]]
;scene
