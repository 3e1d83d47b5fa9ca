// Moves bodies under each other's gravity for a few steps. A step reads one buffer of positions
// and writes another, because every work-item must see the same old positions.
#include <cmath>
#include <utility>

#include "samples/session.hpp"

using namespace smyle::samples;

constexpr auto source = R"(
// A body is its position in x, y and z, and its mass in w.
kernel void nbody(global const float4* bodies, global float4* moved, global float3* velocities,
                  float step, float softening) {
  const size_t self = get_global_id(0);
  const float4 body = bodies[self];

  float3 acceleration = 0;
  for (size_t other = 0; other < get_global_size(0); ++other) {
    const float3 offset = bodies[other].xyz - body.xyz;
    // Softening keeps the force finite when two bodies meet, and zero from a body on itself.
    const float nearness = rsqrt(dot(offset, offset) + softening);
    acceleration += bodies[other].w * nearness * nearness * nearness * offset;
  }
  velocities[self] += step * acceleration;
  moved[self] = (float4)(body.xyz + step * velocities[self], body.w);
})";

namespace {

// Both float3 and float4 take 16 bytes.
struct Vector {
  float x, y, z, w;
};

constexpr size_t count = 256;
constexpr int steps = 2;
constexpr float step = 0.1F;
constexpr float softening = 0.01F;

void step_on_host(std::vector<Vector>& bodies, std::vector<Vector>& velocities) {
  const std::vector<Vector> before = bodies;
  for (size_t i = 0; i < count; ++i) {
    Vector& body = bodies[i];
    Vector& velocity = velocities[i];
    for (const Vector& other : before) {
      const double x = other.x - body.x, y = other.y - body.y, z = other.z - body.z;
      const double pull = step * other.w / std::pow(x * x + y * y + z * z + softening, 1.5);
      velocity.x += pull * x;
      velocity.y += pull * y;
      velocity.z += pull * z;
    }
    body.x += step * velocity.x;
    body.y += step * velocity.y;
    body.z += step * velocity.z;
  }
}

}  // namespace

int main() {
  std::vector<Vector> bodies, velocities(count);
  for (size_t i = 0; i < count; ++i) {
    const float angle = i, radius = std::sqrt((angle + 1) / count);
    bodies.push_back({radius * std::cos(angle), radius * std::sin(angle), std::sin(5 * angle) / 8,
                      1.0F / count});
  }

  const Session session;
  const Kernel kernel = session.build_kernel(source, "nbody");
  Buffer current = session.upload(bodies);
  Buffer next = session.allocate(count * sizeof(Vector));
  const Buffer velocity_buffer = session.upload(velocities);
  for (int i = 0; i < steps; ++i) {
    set_arguments(kernel, current, next, velocity_buffer, step, softening);
    session.enqueue(kernel, {count}, {});
    std::swap(current, next);
    step_on_host(bodies, velocities);
  }
  const auto moved = session.download<Vector>(current, count);

  size_t wrong = 0;
  for (size_t i = 0; i < count; ++i) {
    const float error =
        std::hypot(moved[i].x - bodies[i].x, moved[i].y - bodies[i].y, moved[i].z - bodies[i].z);
    wrong += !(error < 1e-5F);  // A NaN is wrong too.
  }
  return report("nbody", wrong, count);
}
