; The brush need not have a stat.
	ED1 1
	ED 0,ASK,$8100
ASK	ED 'H',"Bat"
	ED 'O',$0000
	ED2 'O',"~Asleep",0
	ED2 'N',"~Speed: ",$1070,0,9
	ED 'O',$0001 ; expect: option-group-hidden
	ED2 'O',"~Left",0
	ED 'O',$1100
	ED2 'O',"~Tame",0
	ED '@',"BATS",2
	ED 'H',"Bats"
	ED2 'N',"~Speed: ",$1070,0,9
	ED 'O',$0002
	ED2 'O',"~Hungry",0
	ED 0
