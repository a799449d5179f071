; A first attempt at a game's tables, with the slips of someone who is learning them.

PLAYER	IS 1
WALL	IS 2
GEM	IS 3
DOOR	IS 5
BAT	IS 11
RAT	IS 12
CHEST	IS 15
TITLE	IS "Creatures:"

	ED1 1
	ED 1,"~Items:" ; expect: literal-tilde
	ED 'g',"Gem",GEM,$000A ; expect: menu-key-invalid, color-ignored
	ED2 'W',"Wall",WALL,$0000 ; expect: ed2-mismatch
	ED 'D',"Door",DOOR ; expect: operand-count
	ED 'C',"Chest",CHEST,$0106
	ED 'C',"Chest that is always locked",CHEST,$0106 ; expect: menu-key-duplicate, text-too-long
	ED 0 ; expect: menu-immediate-misplaced

	ED1 2
	ED 1,TITLE ; expect: operand-type
	ED 'B',"Bat",BEAST,$8600+BAT
	ED 'R',"Rat",BEAST,$8600+RAT ; expect: ed3-no-match
	ED 'P',"Player",PLAYER,$831F ; expect: bad-address, missing-end

BEAST	ED3 BAT,$05
	ED '=',"KaT"
	ED 'P',$FFFF,$4800 ; expect: stat-unavailable
	ED 0

	ED0 BAT
	ED 'H',"Bat"
	ED 1,$0004 ; expect: misplaced-default
	ED 'N',"~Range: ",$0030,0,15 ; expect: ed2-mismatch, form-item-outside-form
	ED2 'B',"~Roosts",$0007 ; expect: fall-through

	ED0 CHEST
	ED 'H',"Chest"
	ED 'O',$0010 ; expect: default-out-of-range
	ED2 'O',"~Coins",1
	ED2 'O',"~Candles",2 ; expect: hotkey-duplicate
	ED2 'O',"~Gems",4 ; expect: field-too-narrow
	ED2 'N',"~Amount: ",$0031,0,15 ; expect: field-overlap
	ED 0

	ED1 65
	ED 2,60,25,1,0
	ED ':',"%/b Place <0E>Wall" ; expect: colon-unknown-command
	ED 'S',2 ; expect: stat-unavailable
	ED 0
