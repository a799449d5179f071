; Every kind of flag and field.
BAT	IS 11
TOP	LET A,$12345
	FILL 100,@
	DATA 1,2,3,4,5

	ED1 13
	ED 1,"Things"
	ED 'A',"Door",4,$040F
	ED 'B',"Bat",BAT+$0200,$0210
	ED 'C',"Letters",9,$1588
	ED 'D',"Nest",NEST,$8705
	ED 'E',"Secrets",SECRETS,$C000
	ED 2
	ED1 36,"Time: "

NEST	ED3 5,6
	ED5 B,6,$1174
	ED5 C,1,$3900
	ED 'P',BAT,$BB1E
	ED0 BAT
	ED 'H',"Bat"
	ED '/',$0070,$8006
	ED2 'B',"~Awake",$80F7
	ED2 'N',"~Delay",$2070,1,9
	ED 'S',$FFFF,0
	ED 'H',"Lost"

SECRETS	ED $1013,$003F,$E289,$7001
	ED $7302,$1F00
	ED 0
