using System;
using System.Collections.Generic;
using UnityEngine;

namespace Anyhz
{
    /// <summary>
    /// Makes a <see cref="Anyhz.Level"/> of the colliders below it. It wakes and updates before a game's
    /// scripts. Each collider that has a rigid body is followed as it moves.
    /// </summary>
    [DefaultExecutionOrder(-1000)]
    public sealed class AnyhzLevel : MonoBehaviour
    {
        private readonly List<Collider> colliders = new List<Collider>();
        private readonly List<int> followed = new List<int>();

        /// <summary>In Unity's axes. A solid's layers have the bit of its object's layer.</summary>
        public Level Level { get; private set; }

        /// <summary>The collider that a solid of an event stands for, or null.</summary>
        public Collider GetCollider(long solid) => solid >= 0 && solid < colliders.Count ? colliders[(int)solid] : null;

        private void Awake()
        {
            var solids = new List<Solid>();
            foreach (var collider in GetComponentsInChildren<Collider>())
            {
                var solid = collider.enabled ? ShapeOf(collider) : null;
                if (solid == null) continue;
                (solid.Position, solid.Rotation) = PoseOf(collider);
                solid.Layers = 1u << collider.gameObject.layer;
                solid.Zone = collider.isTrigger ? solid.Layers : 0;
                if (collider.attachedRigidbody != null) followed.Add(solids.Count);
                solids.Add(solid);
                colliders.Add(collider);
            }
            Level = new Level(solids, isLeftHanded: true);
        }

        private void Update()
        {
            var now = Level.Time;
            foreach (var solid in followed)
            {
                if (!Level.IsEnabled(solid)) continue;
                if (colliders[solid] == null)
                {
                    Level.Remove(solid);
                    continue;
                }
                var (position, rotation) = PoseOf(colliders[solid]);
                Level.Follow(solid, position, rotation, now, now + Time.deltaTime);
            }
        }

        private void OnDestroy() => Level?.Dispose();

        private static Solid ShapeOf(Collider collider)
        {
            var scale = collider.transform.lossyScale;
            var size = new Vector3(Mathf.Abs(scale.x), Mathf.Abs(scale.y), Mathf.Abs(scale.z));
            switch (collider)
            {
                case BoxCollider box:
                    return new BoxSolid(Vector3.Scale(box.size, size).ToAnyhz());
                case SphereCollider sphere:
                    return new SphereSolid(sphere.radius * Mathf.Max(size.x, size.y, size.z));
                case CapsuleCollider capsule:
                    var axis = capsule.direction;
                    var radius = capsule.radius * Mathf.Max(size[(axis + 1) % 3], size[(axis + 2) % 3]);
                    return new CapsuleSolid(radius, Mathf.Max(capsule.height * size[axis], 2 * radius));
                case MeshCollider mesh when mesh.sharedMesh != null && mesh.sharedMesh.isReadable:
                    var vertices = Array.ConvertAll(mesh.sharedMesh.vertices, it => Vector3.Scale(it, scale).ToAnyhz());
                    return mesh.convex ? new HullSolid(vertices) : (Solid)new MeshSolid(vertices, mesh.sharedMesh.triangles);
                default:
                    Debug.LogWarning("anyhz takes only boxes, spheres, capsules and readable meshes", collider);
                    return null;
            }
        }

        private static (Vec3, Quat) PoseOf(Collider collider)
        {
            var (centre, turn) = collider switch
            {
                BoxCollider box => (box.center, Quaternion.identity),
                SphereCollider sphere => (sphere.center, Quaternion.identity),
                CapsuleCollider it => (it.center, Quaternion.Euler(it.direction == 2 ? 90 : 0, 0, it.direction == 0 ? 90 : 0)),
                _ => (Vector3.zero, Quaternion.identity),
            };
            return (collider.transform.TransformPoint(centre).ToAnyhz(), (collider.transform.rotation * turn).ToAnyhz());
        }
    }

    /// <summary>Between Unity's floats and anyhz's doubles. A left-handed level needs no more than this.</summary>
    public static class UnityConversions
    {
        /// <summary>To doubles.</summary>
        public static Vec3 ToAnyhz(this Vector3 it) => new Vec3(it.x, it.y, it.z);

        /// <summary>To doubles.</summary>
        public static Quat ToAnyhz(this Quaternion it) => new Quat(it.x, it.y, it.z, it.w);

        /// <summary>To floats.</summary>
        public static Vector3 ToUnity(this Vec3 it) => new Vector3((float)it.X, (float)it.Y, (float)it.Z);

        /// <summary>To floats.</summary>
        public static Quaternion ToUnity(this Quat it) => new Quaternion((float)it.X, (float)it.Y, (float)it.Z, (float)it.W);
    }
}
