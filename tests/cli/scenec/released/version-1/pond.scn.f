scene: pond
    45 s.w!  32 s.h!
    0 s.layer [[  tileset: tilesets/village.png 16 16  z" data/levels/ground.stm" l.zstm!  ]]
    2 s.layer [[
        1 4 p/  1 p  parallax  3 l.scrollx!
        tileset: tilesets/village.png 8 8  z" data/levels/far.stm" l.zstm!
    ]]
;scene
