written/lantern.lumps: \
  game/lantern.asm
game/lantern.asm:
