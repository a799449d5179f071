# Builds Lantern's assets with Make. The edkit tools are on PATH.
OUT ?= build
SCENES := village cave

# Make goes by time stamps alone, so a step must touch its output even when nothing in it changed.
TRACK = --always-write --depfile $@.d

all: $(OUT)/lantern.lumps $(OUT)/prefabs.json $(SCENES:%=$(OUT)/%.json) $(SCENES:%=$(OUT)/%.png)

check:
	edlint --strict lantern.asm
	edrun lantern.asm --test editor-tests.yaml
	scenec . --check

$(OUT)/lantern.lumps: lantern.asm | $(OUT)
	edasm -e $< -o $@ $(TRACK)

$(OUT)/prefabs.json: prefabs.f | $(OUT)
	prefabdump . --format json -o $@ $(TRACK)

$(OUT)/%.json: data/scenes/%.scn.f | $(OUT)
	scenec $< -o $@ $(TRACK)

$(OUT)/%.png: data/scenes/%.scn.f | $(OUT)
	stm2png $< --scale 2 -o $@ $(TRACK)

$(OUT):
	mkdir -p $@

.PHONY: all check
-include $(wildcard $(OUT)/*.d)
