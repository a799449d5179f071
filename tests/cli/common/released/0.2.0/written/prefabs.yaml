prefabs:
  - number: 0
    name: "[lamplighter]"
    bitmap: "lamplighter.png"
    rect: [0, 0, 16, 16]
    flip: 0
    file: "prefabs.f"
    line: 3
    uses: 2
    prefabs: []
    scenes:
      - {name: "cave", count: 1}
      - {name: "village", count: 1}
  - number: 1
    name: "[lamp]"
    bitmap: "lamp.png"
    rect: [0, 0, 16, 32]
    flip: 0
    file: "prefabs.f"
    line: 4
    uses: 5
    prefabs: []
    scenes:
      - {name: "cave", count: 2}
      - {name: "village", count: 3}
  - number: 2
    name: "[duck]"
    bitmap: "duck.png"
    rect: [0, 0, 16, 16]
    flip: 0
    file: "prefabs.f"
    line: 5
    uses: 2
    prefabs: []
    scenes:
      - {name: "village", count: 2}
  - number: 3
    name: "[bat]"
    bitmap: "bat.png"
    rect: [0, 0, 16, 16]
    flip: 0
    file: "prefabs.f"
    line: 6
    uses: 3
    prefabs: []
    scenes:
      - {name: "cave", count: 3}
  - number: 4
    name: "[chest]"
    bitmap: "things.png"
    rect: [0, 0, 16, 16]
    flip: 0
    file: "prefabs.f"
    line: 7
    uses: 2
    prefabs: []
    scenes:
      - {name: "cave", count: 1}
      - {name: "village", count: 1}
  - number: 5
    name: "[key]"
    bitmap: "things.png"
    rect: [16, 0, 16, 16]
    flip: 0
    file: "prefabs.f"
    line: 8
    uses: 1
    prefabs: []
    scenes:
      - {name: "cave", count: 1}
  - number: 6
    name: "[sign]"
    bitmap: "things.png"
    rect: [32, 0, 16, 16]
    flip: 0
    file: "prefabs.f"
    line: 9
    uses: 1
    prefabs: []
    scenes:
      - {name: "village", count: 1}
bitmaps:
  - slot: 64
    name: "lamplighter.png"
    path: "data/bitmaps/lamplighter.png"
    size: [32, 16]
    file: "prefabs.f"
    line: 3
    uses: 2
    prefabs: ["[lamplighter]"]
    scenes:
      - {name: "cave", count: 1}
      - {name: "village", count: 1}
  - slot: 65
    name: "lamp.png"
    path: "data/bitmaps/lamp.png"
    size: [32, 32]
    file: "prefabs.f"
    line: 4
    uses: 5
    prefabs: ["[lamp]"]
    scenes:
      - {name: "cave", count: 2}
      - {name: "village", count: 3}
  - slot: 66
    name: "duck.png"
    path: "data/bitmaps/duck.png"
    size: [16, 16]
    file: "prefabs.f"
    line: 5
    uses: 2
    prefabs: ["[duck]"]
    scenes:
      - {name: "village", count: 2}
  - slot: 67
    name: "bat.png"
    path: "data/bitmaps/bat.png"
    size: [32, 16]
    file: "prefabs.f"
    line: 6
    uses: 3
    prefabs: ["[bat]"]
    scenes:
      - {name: "cave", count: 3}
  - slot: 68
    name: "things.png"
    path: "data/bitmaps/things.png"
    size: [48, 16]
    file: "prefabs.f"
    line: 7
    uses: 4
    prefabs: ["[chest]", "[key]", "[sign]"]
    scenes:
      - {name: "cave", count: 2}
      - {name: "village", count: 2}
  - slot: ~
    name: "tilesets/cave.png"
    path: "data/bitmaps/tilesets/cave.png"
    size: [128, 80]
    file: "data/scenes/cave.scn.f"
    line: 5
    uses: 2
    prefabs: []
    scenes:
      - {name: "cave", count: 2, slot: 0}
  - slot: ~
    name: "tilesets/village.png"
    path: "data/bitmaps/tilesets/village.png"
    size: [128, 144]
    file: "data/scenes/village.scn.f"
    line: 5
    uses: 2
    prefabs: []
    scenes:
      - {name: "village", count: 2, slot: 0}
