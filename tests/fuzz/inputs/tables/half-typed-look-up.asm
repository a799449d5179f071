 ED0 1
 ED 'H',0
 ED3 1,
 ED2 'B',"x",0
 ED 0
