# Builds Lantern's assets with Make. The edkit tools are on PATH.
OUT ?= build
SCENES := village cave

# Make goes by time stamps alone, so a step must touch its output even when nothing in it changed.
TRACK = --always-write --depfile $@.d

# A step that fills a folder has the folder's record, .edkit, as its stamp.
FILL = --out-dir $(@D) --prune --always-write --depfile $(@D).d --depfile-target $@
# That step also runs if a file in the record has been deleted.
if_incomplete = $(shell cut -sf1 $(1)/.edkit 2>/dev/null | \
  while read -r name; do [ -e "$(1)/$$name" ] || echo again; done)

all: $(OUT)/lantern.lumps $(OUT)/prefabs.json $(SCENES:%=$(OUT)/%.json) $(SCENES:%=$(OUT)/%.png) \
  $(OUT)/web/.edkit $(OUT)/thumbnails/.edkit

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

$(OUT)/web/.edkit: $(call if_incomplete,$(OUT)/web)
	scenec maps --pack $(FILL)

$(OUT)/thumbnails/.edkit: $(call if_incomplete,$(OUT)/thumbnails)
	stm2png maps --fit 128 $(FILL)

$(OUT):
	mkdir -p $@

.PHONY: all check again
-include $(wildcard $(OUT)/*.d)
