 ED1 65
 ED 2,9,9,1,1
 ED 'S',2
 ED4 A,1
 ED5 B,7,$31F0
 ED '=',"a12+?P"
 ED ':',"~&`A,-:+2,[=<0E>W<01>]~+1-1/m1,1,2,0 p X"
 ED ';',"bi s`b +P0"
 ED ':',"%/r3 mod mk^$1F"
 ED 0
