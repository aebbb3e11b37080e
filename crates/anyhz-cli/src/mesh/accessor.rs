//! The lists of numbers in a glTF file's buffers.

use std::borrow::Cow;

use anyhow::{Context, Result, bail, ensure};
use anyhz::glam::{Quat, Vec3};
use gltf::Accessor;
use gltf::accessor::{DataType, Dimensions, Item, Iter};
use gltf::buffer::View;

use super::MAX_VERTICES;

pub type Buffers<'a> = [Cow<'a, [u8]>];

/// Floats, or the whole numbers of a quantised mesh, which its node scales back.
pub fn vectors(accessor: Accessor, buffers: &Buffers) -> Result<Vec<Vec3>> {
    fn whole<T: Into<f32>>(accessor: Accessor, buffers: &Buffers, most: T) -> Result<Vec<Vec3>>
    where
        [T; 3]: Item,
    {
        let (unit, least) =
            if accessor.normalized() { (most.into(), -1.0) } else { (1.0, f32::MIN) };
        read(accessor, Dimensions::Vec3, buffers, |parts: [T; 3]| {
            Vec3::from_array(parts.map(|part| (part.into() / unit).max(least)))
        })
    }
    match accessor.data_type() {
        DataType::I8 => whole(accessor, buffers, i8::MAX),
        DataType::U8 => whole(accessor, buffers, u8::MAX),
        DataType::I16 => whole(accessor, buffers, i16::MAX),
        DataType::U16 => whole(accessor, buffers, u16::MAX),
        DataType::F32 => read(accessor, Dimensions::Vec3, buffers, Vec3::from_array),
        DataType::U32 => bail!("they have the wrong type"),
    }
}

pub fn indices(accessor: Accessor, buffers: &Buffers) -> Result<Vec<u32>> {
    match accessor.data_type() {
        DataType::U8 => read::<u8, _>(accessor, Dimensions::Scalar, buffers, u32::from),
        DataType::U16 => read::<u16, _>(accessor, Dimensions::Scalar, buffers, u32::from),
        DataType::U32 => read::<u32, _>(accessor, Dimensions::Scalar, buffers, u32::from),
        _ => bail!("they have the wrong type"),
    }
}

pub fn rotations(accessor: Accessor, buffers: &Buffers) -> Result<Vec<Quat>> {
    // Making it of unit length also takes out the scale of whole numbers.
    fn unit(parts: [impl Into<f32>; 4]) -> Quat {
        Quat::from_array(parts.map(Into::into)).normalize()
    }
    match accessor.data_type() {
        DataType::I8 => read::<[i8; 4], _>(accessor, Dimensions::Vec4, buffers, unit),
        DataType::I16 => read::<[i16; 4], _>(accessor, Dimensions::Vec4, buffers, unit),
        DataType::F32 => read::<[f32; 4], _>(accessor, Dimensions::Vec4, buffers, unit),
        _ => bail!("they have the wrong type"),
    }
}

fn read<T: Item, U>(
    accessor: Accessor,
    dimensions: Dimensions,
    buffers: &Buffers,
    convert: impl Fn(T) -> U,
) -> Result<Vec<U>> {
    check(&accessor, dimensions, buffers)?;
    let count = accessor.count();
    let items = Iter::new(accessor, |buffer| buffers.get(buffer.index()).map(|data| &data[..]));
    Ok(items.context("they have no data")?.take(count).map(convert).collect())
}

/// The crate's readers trust an accessor's type, count and stride, and panic if they are wrong.
fn check(accessor: &Accessor, dimensions: Dimensions, buffers: &Buffers) -> Result<()> {
    ensure!(accessor.dimensions() == dimensions, "they have the wrong type");
    ensure!(accessor.count() <= MAX_VERTICES, "there are more than the limit of {MAX_VERTICES}");
    let check_run = |view: View, offset: usize, count: usize, size: usize| {
        ensure!((1..=MAX_VERTICES).contains(&count), "there cannot be {count} of them");
        let stride = view.stride().unwrap_or(size);
        ensure!(stride >= size, "they overlap each other");
        let fits = offset.saturating_add(stride * (count - 1) + size) <= view.length()
            && view.offset().saturating_add(view.length()) <= buffers[view.buffer().index()].len();
        ensure!(fits, "they run past the end of their buffer");
        Ok(())
    };
    match accessor.view() {
        Some(view) => check_run(view, accessor.offset(), accessor.count(), accessor.size())?,
        None => ensure!(accessor.count() > 0, "there cannot be 0 of them"),
    }
    if let Some(sparse) = accessor.sparse() {
        let (indices, values) = (sparse.indices(), sparse.values());
        check_run(indices.view(), indices.offset(), sparse.count(), indices.index_type().size())?;
        check_run(values.view(), values.offset(), sparse.count(), accessor.size())?;
    }
    Ok(())
}
