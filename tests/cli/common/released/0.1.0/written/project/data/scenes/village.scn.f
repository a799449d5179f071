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
