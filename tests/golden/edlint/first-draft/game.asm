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
	ED 1,"~Items:"
	ED 'g',"Gem",GEM,$000A
	ED2 'W',"Wall",WALL,$0000
	ED 'D',"Door",DOOR
	ED 'C',"Chest",CHEST,$0106
	ED 'C',"Chest that is always locked",CHEST,$0106
	ED 0

	ED1 2
	ED 1,TITLE
	ED 'B',"Bat",BEAST,$8600+BAT
	ED 'R',"Rat",BEAST,$8600+RAT
	ED 'P',"Player",PLAYER,$831F

BEAST	ED3 BAT,$05
	ED '=',"KaT"
	ED 'P',$FFFF,$4800
	ED 0

	ED0 BAT
	ED 'H',"Bat"
	ED 1,$0004
	ED 'N',"~Range: ",$0030,0,15
	ED2 'B',"~Roosts",$0007

	ED0 CHEST
	ED 'H',"Chest"
	ED 'O',$0010
	ED2 'O',"~Coins",1
	ED2 'O',"~Candles",2
	ED2 'O',"~Gems",4
	ED2 'N',"~Amount: ",$0031,0,15
	ED 0

	ED1 65
	ED 2,60,25,1,0
	ED ':',"%/b Place <0E>Wall"
	ED 'S',2
	ED 0
