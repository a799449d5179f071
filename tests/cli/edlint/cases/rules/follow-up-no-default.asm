; Only the first item opens the form with a range of 0.
BAT	IS 11
	ED1 1
	ED 1,"Bats:"
	ED 'A',"No default",ZERO,$8200+BAT ; expect: follow-up-no-default
	ED 'B',"The default",ZERO,$8600+BAT
	ED 'C',"Its own value",NINE,$8200+BAT
	ED 2
ZERO	ED '=',"K-M"
	ED 'P',$FFFF,$4000
	ED 0
NINE	ED '=',"K9.M"
	ED 'P',$FFFF,$4000
	ED 0
	ED0 BAT
	ED 1,$0005
	ED 'H',"Bat"
	ED2 'N',"~Range: ",$0030,1,9
	ED 0
