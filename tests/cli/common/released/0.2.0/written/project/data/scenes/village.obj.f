instance: [lamp] at: 124 72 id: 1 sprite: lamp.png 16 32 1
instance: [lamp] at: 176 70 id: 2 sprite: lamp.png 16 32 1
instance: [lamp] at: 248 84 id: 3
instance: [sign] at: 232 24 id: 4
instance: [lamplighter] at: 226 112 id: 5
instance: [duck] at: 100 188 id: 6
instance: [duck] at: 116 202 id: 7 1 flip!
instance: [chest] at: 336 84 id: 8 custom: 25 128
