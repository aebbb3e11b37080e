//! How an animated model stands in its body. Imported ones face +z, and are often scaled or z-up.

use godot::classes::{AnimationMixer, Skeleton3D};
use godot::prelude::*;

/// From the coordinates of a root `track` to those of the `body`, if a mixer under that animates it.
/// Of several models, it takes one that is shown and is not about to be freed.
pub fn basis_in(body: &Node, track: &NodePath) -> Option<Basis> {
    let mixers = body.find_children_ex("*").type_("AnimationMixer").owned(false).done();
    let found = mixers.iter_shared().filter_map(|mixer| {
        let root =
            mixer.get_node_or_null(&mixer.clone().cast::<AnimationMixer>().get_root_node())?;
        let target = root.get_node_or_null(track)?.try_cast::<Node3D>().ok()?;
        body.is_ancestor_of(&target).then_some(())?;
        // Local bases, so that the result does not depend on how the body is turned.
        let parents =
            std::iter::successors(target.get_parent_node_3d(), |it| it.get_parent_node_3d());
        let within = parents.take_while(|parent| body.is_ancestor_of(parent));
        let own = bone_space(&target, track).unwrap_or(Basis::IDENTITY);
        let is_leaving =
            target.is_queued_for_deletion() || within.clone().any(|it| it.is_queued_for_deletion());
        let basis = within.fold(own, |below, parent| parent.get_basis() * below);
        Some(((is_leaving, !target.is_visible_in_tree()), basis))
    });
    found.min_by_key(|&(unfitness, _)| unfitness).map(|(_, basis)| basis)
}

/// From the coordinates of a bone's track to those of its skeleton's parent.
fn bone_space(target: &Gd<Node3D>, track: &NodePath) -> Option<Basis> {
    let skeleton = target.clone().try_cast::<Skeleton3D>().ok()?;
    let bone = skeleton.find_bone(&GString::from(&track.get_concatenated_subnames()));
    let parent = (bone >= 0).then(|| skeleton.get_bone_parent(bone))?;
    let rest = (parent >= 0).then(|| skeleton.get_bone_global_rest(parent).basis);
    Some(skeleton.get_basis() * rest.unwrap_or(Basis::IDENTITY) * skeleton.get_motion_scale())
}
