scene: pond
    320 s.width!
    0 s.layer [[
        0.25 l.parax!
        240 s.h!
        tilemap: pond.stm
    ]]
    4 s.layer [[
        tileset: reeds.png 16
    ]]
    7
;scene
