; The editor takes 2 minus the cursor.
	ED0 1
	ED ':',"-2,+0 mark" ; expect: colon-negative-point
	ED ':',"-,+0 mark"
	ED ':',".~-2+0 mark"
	ED 0
