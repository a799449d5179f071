; Fields, conditions and rows.

	ED0 1
	ED 'H',"A bad field is left out of the other field rules"
	ED2 'N',"~A",$0070,0,255
	ED2 'N',"~B",$0036,0,255 ; expect: field-out-of-bounds
	ED2 'N',"~C",$3330,0,255 ; expect: which-invalid
	ED2 'B',"~D",$2205 ; expect: field-out-of-bounds
	ED2 'N',"~E",$1100,9,5 ; expect: range-inverted
	ED2 'C',"~F",$4270 ; expect: write-ignored
	ED 'M',$0008 ; expect: field-out-of-bounds
	ED '/',$0008,0 ; expect: field-out-of-bounds
	ED 'C'
	ED5 A,2,$1008 ; expect: field-out-of-bounds
	ED5 A,1,$8034 ; expect: write-ignored
	ED5 A,1,$1160 ; expect: ed5-partial-write
	ED 0

	ED0 2
	ED 'H',"Only the same test keeps two items apart"
	ED '/',$1100,$0001
	ED2 'B',"~Alpha",$0000
	ED '/',$9100,$0001
	ED2 'B',"~also",$0000 ; expect: field-overlap, hotkey-duplicate
	ED '/',$1210,$0003
	ED2 'B',"~Beta",$0001
	ED '/',$1210,$0006
	ED2 'B',"~Both pass 1",$0001 ; expect: field-overlap, hotkey-duplicate
	ED '/',$1310,$FFF0 ; expect: condition-never-true
	ED '/',0,$FFFF
	ED2 'B',"Last~",$0002 ; expect: label-tilde
	ED2 'B',"Be~ fore a space",$0003 ; expect: label-tilde
	ED2 'B',"~Again ~twice",$0004 ; expect: label-tilde
	ED 'O',$0015 ; expect: option-group-empty
	ED 'O',$0015 ; expect: field-overlap
	ED 'H',"A heading does not end a group"
	ED2 'O',"One",1
	ED2 'N',"This label has all the room that a number of one digit leaves it on the row...",$3230,0,9
	ED2 'N',"This one is shorter, but its number has three digits, and so it does not fit.",$31F0,0,999 ; expect: text-too-long
	ED 0

; Conditions on different fields can all pass at once.
	ED0 3
	ED 'H',0,'H',0,'H',0 ; expect: form-too-tall
	ED '/',$0000,$0001
	ED 'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0
	ED '/',$0001,$0002
	ED 'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0,'H',0
	ED 0
