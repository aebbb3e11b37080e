// Jolt's CharacterVirtual among still boxes, for main.rs.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace shim {

using namespace JPH;

struct Block {
    float half[3], centre[3], rotation[4];
};

struct Walker {
    float radius, height, step_height, max_slope, gravity, speed, friction;
};

struct OneLayer : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override { return 1; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer) const override { return BroadPhaseLayer(0); }
};

struct Yard {
    OneLayer layers;
    ObjectVsBroadPhaseLayerFilter all_trees;
    ObjectLayerPairFilter all_pairs;
    TempAllocatorImpl scratch{1 << 20};
    PhysicsSystem system;
};

Vec3 vector(const float *parts) { return Vec3(parts[0], parts[1], parts[2]); }

extern "C" Yard *yard_new(const Block *blocks, size_t count) {
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory();
    RegisterTypes();
    Yard *yard = new Yard();
    yard->system.Init(count, 0, 16, 16, yard->layers, yard->all_trees, yard->all_pairs);
    for (const Block *block = blocks; block < blocks + count; block++) {
        const float *turn = block->rotation;
        BodyCreationSettings body(new BoxShape(vector(block->half)), vector(block->centre),
                                  Quat(turn[0], turn[1], turn[2], turn[3]), EMotionType::Static, 0);
        yard->system.GetBodyInterface().CreateAndAddBody(body, EActivation::DontActivate);
    }
    yard->system.OptimizeBroadPhase();
    return yard;
}

// `walks` has an x and a z for each frame, and `feet` gets the lowest point after each.
extern "C" void yard_play(Yard *yard, const Walker *walker, const float *start, const float *walks,
                          size_t frames, float dt, float *feet) {
    CharacterVirtualSettings settings;
    settings.mShape = new CapsuleShape(walker->height / 2 - walker->radius, walker->radius);
    settings.mShapeOffset = Vec3(0, walker->height / 2, 0);
    settings.mMaxSlopeAngle = walker->max_slope;
    settings.mSupportingVolume = Plane(Vec3::sAxisY(), -walker->radius);
    CharacterVirtual character(&settings, vector(start), Quat::sIdentity(), &yard->system);

    CharacterVirtual::ExtendedUpdateSettings steps;
    steps.mWalkStairsStepUp = Vec3(0, walker->step_height, 0);
    steps.mStickToFloorStepDown = -steps.mWalkStairsStepUp;
    const Vec3 gravity(0, -walker->gravity, 0);
    const float share = 1 - std::exp(-walker->friction * dt);
    for (size_t frame = 0; frame < frames; frame++) {
        Vec3 velocity = character.GetLinearVelocity();
        const bool is_grounded = character.GetGroundState() == CharacterBase::EGroundState::OnGround;
        const float fall = is_grounded ? 0 : velocity.GetY();
        velocity += (Vec3(walks[2 * frame], 0, walks[2 * frame + 1]) * walker->speed - velocity) * share;
        velocity.SetY(fall);
        character.SetLinearVelocity(velocity + gravity * dt);
        character.ExtendedUpdate(dt, gravity, steps, {}, {}, {}, {}, yard->scratch);
        character.GetPosition().StoreFloat3(reinterpret_cast<Float3 *>(feet + 3 * frame));
    }
}

}  // namespace shim
