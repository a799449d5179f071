; Forms that come close to a rule and break none.

	ED1 1
	ED 1,"Things:"
	ED 'A',"Typed",1,$1000	; text entry does not start the editor with 0
	ED 'B',"Placed",2,$0000
	ED 'C',"Set before the form",3,$0000
	ED 2

	ED0 1
	ED 'H',"Two views of one value"
	ED2 'C',"~Character:",$0070
	ED2 'N',"Co~de: ",$0070,1,255
	ED2 'B',"~Lock",$22F7	; the width of a check box is ignored
	ED2 'B',"~User",$A206
	ED2 'N',"No key",$11F0,7,7
	ED2 'N',"No key either",$12F0,0,65535
	ED 'M',$1370
	ED 'M',$1334
	ED 'M',$10F4	; partly outside the speed
	ED 'E'
	ED 'H',"The next form may use the same keys and bits"
	ED2 'B',"~Colour",$0000
	ED 0

	ED0 2
	ED 'H',"Sections that are never shown together"
	ED 'O',$0010
	ED2 'O',"~None",0
	ED2 'O',"~Some",1
	ED '/',$0010,$0002
	ED2 'N',"~Amount: ",$0034,1,15	; hidden for the default
	ED2 'O',"~Many",3
	ED '/',$0010,$000C
	ED2 'L',"~Aura: ",$0024
	ED2 'O',"~More",3
	ED '/',$1170,$8000
	ED2 'N',"~Bonus: ",$0012,1,3	; under a condition that is not the parameter's
	ED '/',$0010,$000F
	ED 'O',$1210
	ED2 'O',"~Zero again, in another group",0
	ED 0

	ED0 3
	ED '=',"1+P"
	ED 'H',"The default is changed first"
	ED2 'N',"~Size: ",$0070,1,9
	ED 0

	ED0 4
	ED 1,$0000
	ED 'H',"An inverse field starts full"
	ED2 'N',"~Fuel: ",$8030,10,15
	ED 0

; 12 rows, and either of two sections of 10.
	ED0 5
	ED 'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0
	ED '/',$0000,$0001
	ED 'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0
	ED '/',$0000,$0002
	ED 'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0
	ED 0
