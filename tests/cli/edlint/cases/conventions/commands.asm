; A colon command gets the first finding in the editor's order of parsing.

	ED0 1
	ED4 A,1
	ED ';',"`Z fill" ; expect: colon-escape
	ED ';',"place `" ; expect: colon-escape
	ED ':',"1 fill" ; expect: colon-syntax
	ED ':',"%1,1 mark" ; expect: colon-syntax
	ED ':',"/z fill" ; expect: colon-syntax
	ED ':',"[Wall fill" ; expect: colon-syntax
	ED ':',"1,1:2,2" ; expect: colon-syntax
	ED ':',"&&&&&&&&&&&&&& mark" ; expect: colon-syntax
	ED ':',"%~ mark" ; expect: colon-syntax
	ED ':',"%~/s mark"
	ED ':',"%Mark" ; expect: colon-unknown-command
	ED ':',"%ex file" ; expect: colon-restricted
	ED ':',".bi x" ; expect: colon-syntax
	ED ':',"bi x1" ; expect: colon-syntax
	ED ':',"bi +p" ; expect: colon-syntax
	ED ':',"&crop" ; expect: colon-syntax
	ED ':',"place <E>Wall" ; expect: colon-syntax
	ED ';',"%`a,`a mark" ; expect: colon-syntax
	ED '=',"1 2/" ; expect: calc-multi-digit, calc-unknown-operator
	ED '=',"4.S" ; expect: calc-no-effect
	ED 0
