unit_tests += {'engine_traffic': files('traffic_test.c')}
