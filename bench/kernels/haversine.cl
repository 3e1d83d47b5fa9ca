// The great-circle distance from one place to each of many, in double precision.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef struct {
  double latitude;
  double longitude;
} Place;

kernel void haversine(global const Place* places, double latitude, double longitude,
                      global double* kilometres) {
  size_t i = get_global_id(0);
  double north = sin(radians(places[i].latitude - latitude) / 2);
  double east = sin(radians(places[i].longitude - longitude) / 2);
  double a =
      north * north + cos(radians(latitude)) * cos(radians(places[i].latitude)) * east * east;
  kilometres[i] = 2 * 6371.0 * atan2(sqrt(a), sqrt(1 - a));
}
