// So little work that waking cores may cost more than it saves.
kernel void increment(global int* values) { values[get_global_id(0)]++; }
