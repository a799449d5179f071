; From its second run on, the command has no argument.
	ED0 1
	ED ':',"color 4F" ; expect: colon-cut-string
	ED ':',"% mark"
	ED ':',"unmark "
	ED ';',"[Empty] mark"
	ED 0
