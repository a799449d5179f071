format: "edkit-scene"
version: 1
name: "cave"
width: 320
height: 240
bitmaps:
  - {slot: 0, name: "tilesets/cave.png", path: "data/bitmaps/tilesets/cave.png", size: [128, 80]}
  - {slot: 64, name: "lamplighter.png", path: "data/bitmaps/lamplighter.png", size: [32, 16]}
  - {slot: 65, name: "lamp.png", path: "data/bitmaps/lamp.png", size: [32, 32]}
  - {slot: 66, name: "duck.png", path: "data/bitmaps/duck.png", size: [16, 16]}
  - {slot: 67, name: "bat.png", path: "data/bitmaps/bat.png", size: [32, 16]}
  - {slot: 68, name: "things.png", path: "data/bitmaps/things.png", size: [48, 16]}
prefabs:
  - {number: 0, name: "[lamplighter]", bitmap: "lamplighter.png", rect: [0, 0, 16, 16], flip: 0}
  - {number: 1, name: "[lamp]", bitmap: "lamp.png", rect: [0, 0, 16, 32], flip: 0}
  - {number: 2, name: "[duck]", bitmap: "duck.png", rect: [0, 0, 16, 16], flip: 0}
  - {number: 3, name: "[bat]", bitmap: "bat.png", rect: [0, 0, 16, 16], flip: 0}
  - {number: 4, name: "[chest]", bitmap: "things.png", rect: [0, 0, 16, 16], flip: 0}
  - {number: 5, name: "[key]", bitmap: "things.png", rect: [16, 0, 16, 16], flip: 0}
  - {number: 6, name: "[sign]", bitmap: "things.png", rect: [32, 0, 16, 16], flip: 0}
layers:
  - {index: 0, map: "data/levels/cave-ground.stm", columns: 20, rows: 15, tileset: "tilesets/cave.png", tile: [16, 16], parallax: [1, 1]}
  - {index: 1, map: "data/levels/cave-props.stm", columns: 20, rows: 15, tileset: "tilesets/cave.png", tile: [16, 16], parallax: [1, 1]}
objects:
  - {prefab: "[lamp]", id: 1, x: 104, y: 96, bitmap: "lamp.png", rect: [16, 0, 16, 32], flip: 0}
  - {prefab: "[lamp]", id: 2, x: 264, y: 40, bitmap: "lamp.png", rect: [0, 0, 16, 32], flip: 0}
  - {prefab: "[chest]", id: 3, x: 240, y: 52, bitmap: "things.png", rect: [0, 0, 16, 16], flip: 0, custom: {"128": 100}}
  - {prefab: "[key]", id: 4, x: 232, y: 176, bitmap: "things.png", rect: [16, 0, 16, 16], flip: 0, scale: [1, 1], angle: 90}
  - {prefab: "[bat]", id: 5, x: 84, y: 52, bitmap: "bat.png", rect: [0, 0, 16, 16], flip: 0}
  - {prefab: "[bat]", id: 6, x: 168, y: 152, bitmap: "bat.png", rect: [16, 0, 16, 16], flip: 0}
  - {prefab: "[bat]", id: 7, x: 216, y: 76, bitmap: "bat.png", rect: [0, 0, 16, 16], flip: 0, scale: [2, 2], angle: 0}
  - {prefab: "[lamplighter]", id: 8, x: 140, y: 180, bitmap: "lamplighter.png", rect: [16, 0, 16, 16], flip: 0}
# edkit replaces this file until edited: a2861500
