
	ED0 1
	ED 'H',"A bad field is left out of the other field rules"
	ED2 'N',"~A",$0070,0,255
	ED2 'N',"~B",$0036,0,255
	ED2 'N',"~C",$3330,0,255
	ED2 'B',"~D",$2205
	ED2 'N',"~E",$1100,9,5
	ED2 'C',"~F",$4270
	ED 'M',$0008
	ED '/',$0008,0
	ED 'C'
	ED5 A,2,$1008
	ED5 A,1,$8034
	ED5 A,1,$1160
	ED 0

	ED0 2
	ED 'H',"Only the same test keeps two items apart"
	ED '/',$1100,$0001
	ED2 'B',"~Alpha",$0000
	ED '/',$9100,$0001
	ED2 'B',"~also",$0000
	ED '/',$1210,$0003
	ED2 'B',"~Beta",$0001
	ED '/',$1210,$0006
	ED2 'B',"~Both pass 1",$0001
	ED '/',$1310,$FFF0
	ED '/',0,$FFFF
	ED2 'B',"Last~",$0002
	ED2 'B',"Be~ fore a space",$0003
	ED2 'B',"~Again ~twice",$0004
	ED 'O',$0015
	ED 'O',$0015
	ED 'H',"A heading does not end a group"
	ED2 'O',"One",1
	ED2 'N',"This label has all the room that a number of one digit leaves it on the row...",$3230,0,9
	ED2 'N',"This one is shorter, but its number has three digits, and so it does not fit.",$31F0,0,999
	ED 0

	ED0 3
	ED 'H',0,'H',0,'H',0
	ED '/',$0000,$0001
	ED 'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0
	ED '/',$0001,$0002
	ED 'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0
	ED 0
