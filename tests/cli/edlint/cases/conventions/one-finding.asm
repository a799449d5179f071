; One slip gets one finding, although a second rule could be made to fit.

; Misc1 without its major code.
	ED0 1
	ED 'H',"Chest"
	ED2 'N',"~Gold: ",$01F0,0,999 ; expect: field-out-of-bounds
	ED 0

; These tables do end, and only the cells after that are too many.
	ED1 1
	ED 1,"Items:"
	ED 'G',"Gem",3,$0000,2,0 ; expect: operand-count

	ED0 2
	ED 'E',0,0 ; expect: operand-count

; This one does not.
	ED1 2
	ED 1,"Walls:"
	ED 'W',"Wall",2,$0000,7 ; expect: missing-end, operand-count
