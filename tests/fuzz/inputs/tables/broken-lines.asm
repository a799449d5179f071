 ED1 1
 ED 1,"M
 ED 'A',"a",GO,_X+$8200
 ED 2
GO
 ed ':',"+1,+0 c 4f"
 ED0 $a,
 ED2 'N',
 ED3 1
