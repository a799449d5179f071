sources = ['document.cpp']
uses = ['foreign']
libraries = []
