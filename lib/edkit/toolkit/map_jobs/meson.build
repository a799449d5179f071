sources = ['converting.cpp', 'cutting.cpp', 'drawing.cpp', 'inspecting.cpp', 'merging.cpp']
uses = ['core', 'cutting', 'inspect']
libraries = []
