BAT	IS 11

	ED1 1
	ED 0,SWARM,$8600+BAT

SWARM	ED '=',"K"
	ED '@',"BATS",2
	ED 'P',$FFFF,$4B05
	ED4 A,6
	ED ';',"0,0:`A,0 place"
	ED 0

	ED0 BAT
	ED 1,$0024
	ED 'H',"Bat"
	ED2 'B',"~Asleep",$0007
	ED 0
