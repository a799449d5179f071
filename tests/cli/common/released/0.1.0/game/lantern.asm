; Lantern: a lamplighter walks from the village down into the cave.
;
; The first part is the game's program. The rest teaches the board editor
; about the game: what its function keys place, and what it asks about it.
;
;   edasm -e lantern.asm -o lantern.lumps
;   edlint lantern.asm
;   edrun lantern.asm --keys 'F2 B'
;   edrun lantern.asm --test editor-tests.yaml

; ---- Elements ---------------------------------------------------------------
; With a world beside the source, these come from the world, as _DOOR and so on.

EMPTY	IS 0
GRASS	IS 1
PATH	IS 2
WATER	IS 3
WALL	IS 4
SECRET	IS 5	; looks like a wall until it is touched
DOOR	IS 6
KEY	IS 7
OIL	IS 8
LAMP	IS 9
CHEST	IS 10
SIGN	IS 11
LETTER	IS 12
PLAYER	IS 13
BAT	IS 14
MOTH	IS 15

; ---- The program ------------------------------------------------------------
; Event T runs when the player touches a tile, and returns 1 to let them step on it.

LIT	IS $80	; the bit of a lamp's parameter that says it burns

	EV T,EMPTY,1
	EV T,GRASS,1
	EV T,PATH,1

	EV T,SECRET
	MESS E,"The wall gives way."
	KILM D,0

	EV T,OIL
	GTMP A,0
	GIVE T,A
	KILM D,0

	EV T,LAMP
	TAKE T,1
	JF A,1F
	GTMP A,0
	OR A,LIT
	PTMP A,0
	LET S,0
1H	MESS E,"Your flask is empty."
	LET S,0

; ---- Menus ------------------------------------------------------------------
; An item is: key, text, element, flag. The flag is a colour plus these.

ANYHUE	IS $0000	; keep the brush's colour
INK	IS $0100	; set the foreground
PAINT	IS $0300	; set foreground and background
DOORHUE	IS $0400	; the brush's foreground becomes the background
OWNSTAT	IS $0800	; give the tile a new stat
TYPING	IS $1000	; start or stop text entry
; These make the third operand an address in place of an element.
RUNS	IS $8000	; run that parameter editor, starting with the flag's low byte
THENASK	IS $0600	; afterwards, give the tile its default and open its form
REVEALS	IS $C000	; show that revealing list

	ED1 1	; F1
	ED 1,"Things:"
	ED 'K',"Key",KEY,ANYHUE
	ED 'D',"Door",DOOR,DOORHUE+$0F
	ED 'O',"Flask of oil",OIL,INK+$06
	ED 'L',"Street lamp",LAMP,INK+$0E
	ED 'C',"Chest",CHEST,PAINT+$6E
	ED 'S',"Sign",SIGN,OWNSTAT+PAINT+$6F
	ED 1,"Land:"
	ED 'G',"Grass",GRASS,PAINT+$02
	ED 'P',"Path",PATH,PAINT+$06
	ED 'A',"Water",WATER,PAINT+$19
	ED 'W',"Wall",WALL,ANYHUE
	ED 'X',"Secret wall",SECRET,ANYHUE
	ED 2

	ED1 2	; F2
	ED 1,"Creatures:"
	ED 'B',"Bat",FLIER,RUNS+THENASK+BAT
	ED 'M',"Moth",FLIER,RUNS+THENASK+MOTH
	ED 1,"People:"
	ED 'L',"Lamplighter",PLAYER+$0100,PAINT+$1F	; always stat 1
	ED 2

	ED1 3	; F3 has no menu: it starts typing on the board at once
	ED 0,LETTER,TYPING

	ED1 7	; F7
	ED 1,"Show:"
	ED 'X',"Secret walls",SECRETS,REVEALS
	ED 'S',"Tiles with a stat",STATS,REVEALS
	ED 2

; ---- Parameter editors ------------------------------------------------------
; A field is $TTWS: the target, the width less one, and the lowest bit.
; Target $00 is the tile's parameter, $10 the stat's speed, $11 its Misc1.

	ED0 OIL,5	; a fixed default, and no questions
	ED0 LETTER,$100	; ask for a character

	ED0 LAMP
	ED 1,$0004	; the default: a radius of 4, unlit
	ED 'H',"Street lamp"
	ED2 'N',"~Radius of light: ",$0030,1,12
	ED2 'B',"Already ~lit",$0007
	ED 0

	ED0 CHEST
	ED 1,$0031	; three flasks of oil
	ED 'H',"The chest holds:"
	ED 'O',$0010
	ED2 'O',"~Nothing",0
	ED2 'O',"~Oil",1
	ED2 'O',"~Coins",2
	ED2 'O',"A ~key",3
	ED 'H',0
	ED '/',$0010,$0006	; only for oil and coins
	ED2 'N',"~Amount: ",$0034,1,15
	ED '/',$0010,$0008	; only for a key
	ED2 'L',"Its colo~ur:",$0024
	ED '/',0,$FFFF	; always
	ED2 'B',"~Trapped",$0003
	ED 0

	ED0 SIGN
	ED 'E'	; the words are the stat's text
	ED 0

; Bats and moths share one stat, so that a cave can hold any number of them.
FLIER	ED3 BAT,$05,MOTH,$07	; look up the creature's colour, into register A
	ED '=',"KaT"	; the brush takes the creature and that colour
	ED '@',"FLIERS",2	; find the stat, or add it with speed 2
	ED 'P',$FFFF,$4800	; place the brush with that stat
	ED 0

	ED0 BAT
	ED 1,$0006
	ED 'H',"Bat"
	ED2 'N',"~Range of hearing: ",$0030,0,15
	ED2 'B',"~Sleeps until disturbed",$0007
	ED 'H',0
	ED 'H',"Near a lit lamp it:"
	ED 'O',$0014
	ED2 'O',"~Flees",0
	ED2 'O',"~Circles",1
	ED2 'O',"~Puts it out",2
	ED 'H',0
	ED2 'N',"~Delay of all fliers: ",$1070,1,9
	ED 0

	ED0 MOTH
	ED 1,$0008
	ED 'H',"Moth"
	ED2 'N',"~Love of light: ",$0030,0,15
	ED 0

; ---- Revealing lists --------------------------------------------------------
; An entry is what to match, then the colour and character to show there.

SECRETS	ED $2100+SECRET,$4F3F	; on the main layer: a white ? on red
	ED 0

STATS	ED $C002,$7000	; keep the character and flip its background
	ED 0

; ---- Boards -----------------------------------------------------------------

	ED1 32,"Night"	; labels in the board info form
	ED1 36,"Lamps to light: "
	ED1 64,50	; a sign is 50 characters wide

	ED1 65	; a new board: 60 by 25, with one stat, at night, inside a wall
	ED 2,60,25,1,0
	ED ':',"boardinfo u3 =0"
	ED 'P',WALL,$4307	; a grey wall, which also becomes the brush
	ED ':',"%/b place"	; and the same all round the border
	ED 0
