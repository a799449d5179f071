# What the build makes is no part of the game's maps.
exclude: [/build]
