sources = files('round_trip_test.cpp', 'to_scene_test.cpp')
