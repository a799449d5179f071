	ED1 1
	ED 1,"Things:"
	ED 'L',"Lamp",9,$030E
	ED 2

	ED0 9
	ED 1,4
	ED 'H',"Lamp"
	ED2 'N',"~Radius: ",$0030,1,255
	ED 0
