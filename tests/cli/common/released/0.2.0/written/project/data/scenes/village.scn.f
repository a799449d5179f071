scene: village
    400 s.w!
    240 s.h!
    0 s.layer [[
        tileset: tilesets/village.png 16 16
        z" data/levels/village-ground.stm" l.zstm!
    ]]
    1 s.layer [[
        tileset: tilesets/village.png 16 16
        z" data/levels/village-props.stm" l.zstm!
    ]]
;scene
\ edkit replaces this file until edited: 11b0aebb 014adc55 1b3b514b 2f6a621e 42157345 4c2e1adc 4ca0d9b5 80b508d2 87272eaa b4b0a1ff bd1efc5b
