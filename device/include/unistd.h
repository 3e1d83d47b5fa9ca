// Sleeping takes simulated time, and next to none of the host's.
#pragma once

unsigned sleep(unsigned seconds);
int usleep(unsigned microseconds);
