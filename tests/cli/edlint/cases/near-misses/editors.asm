; Registers, stats, calculations and commands that come close to a rule and break none.

	ED1 1
	ED 1,"Tools:"
	ED 'A',"Sets the kind itself",SETSK,$8607
	ED 'B',"Saves its last tile",SAVES,$8200
	ED 'C',"Commands",COLON,$8000
	ED 'D',"Registers",REGS,$8000
	ED 2

SETSK	ED3 6,1,7,1
	ED '=',"K"
	ED 'P',7,$0000
	ED 0

SAVES	ED 'P',6,$0000
	ED '@',0,1
	ED '@',0,2	; stats with no name have no speed to agree on
	ED '@',"A@B",255
	ED '@',"a@b=2",255
	ED 'S',-1
	ED 'P',-1,$4800
	ED 'H',"It has a record now"
	ED2 'N',"~Delay: ",$2070,0,255
	ED 0

COLON	ED ':',0
	ED ':',"3,4"
	ED ':',"+,- mark"
	ED ';',"~&0,0:9,9~[=<0e>Wall<FF>]/m1,1,2,0~+1-1/s3/r/x& w Gem"
	ED ':',".co"
	ED ':',"1,1:5,5 crop"
	ED ';',"bi  s-1 u2 = +0123PNO"
	ED ';',"%mod mk+$10 oc"
	ED ';',"`H,`h& place A``B"	; H is a remembered setting
	ED 0

REGS	ED5 A,2,$31F0
	ED5 A,7,$31F0
	ED5 B,2,$F070	; an inverse register can be read
	ED5 B,1,$4170
	ED '=',"C c 1+1+ ?D "
	ED '=',"SsY"
	ED 'H',"Settings"
	ED 'M',$74F0
	ED '/',$7400,$0001
	ED2 'N',"~Column: ",$7770,0,79
	ED 0

	ED1 65
	ED 2,1024,1024,127,1
	ED '@',"EXTRA",1
	ED 'S',128
	ED 0
