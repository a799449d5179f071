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
\ edkit replaces this file until edited: 0b9abb21 2a4074d9 42157345 4c2e1adc 4ca0d9b5 6456449a 78d8ad82 87272eaa a9268b76 bd1efc5b
