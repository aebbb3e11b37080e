//! Buffer views that meshopt has compressed. Each names a stream of packed bytes elsewhere.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use gltf::Document;
use gltf::buffer::View;
use meshoptimizer_rs::{Workspace, codec};
use serde::Deserialize;
use serde_json::Value;

use super::accessor::Buffers;

/// The second differs only in its newer codec and a filter for colours.
const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

/// The buffers that only hold what is unpacked, so that a file need not store them.
pub fn unstored_buffers(document: &Document) -> HashSet<usize> {
    let buffers_of = |is_packed: bool| -> HashSet<usize> {
        let views = document.views().filter(|view| stream_of(view).is_some() == is_packed);
        views.map(|view| view.buffer().index()).collect()
    };
    &buffers_of(true) - &buffers_of(false)
}

/// Fills in each compressed view, so that it reads as any other.
pub fn unpack(document: &Document, buffers: &mut Buffers) -> Result<()> {
    for view in document.views() {
        if let Some(stream) = stream_of(&view) {
            unpack_view(&view, stream, buffers)
                .with_context(|| format!("broken meshopt data in buffer view {}", view.index()))?;
        }
    }
    Ok(())
}

fn stream_of<'a>(view: &'a View) -> Option<&'a Value> {
    EXTENSIONS.iter().find_map(|name| view.extension_value(name))
}

fn unpack_view(view: &View, stream: &Value, buffers: &mut Buffers) -> Result<()> {
    let Stream { buffer, byte_offset, byte_length, byte_stride: stride, count, mode, filter } =
        Stream::deserialize(stream)?;
    let filter = filter.as_deref().unwrap_or("NONE");
    // These are for normals and colours, which a level has no use for.
    if matches!(filter, "OCTAHEDRAL" | "COLOR") {
        return Ok(());
    }
    let packed = buffers.get(buffer).and_then(|data| data.get(byte_offset..)?.get(..byte_length));
    let packed = packed.context("it runs past the end of its buffer")?.to_vec();
    let room = buffers[view.buffer().index()].to_mut().get_mut(view.offset()..);
    let room = room.and_then(|rest| rest.get_mut(..view.length()));
    let room = room.context("unpacked, it runs past the end of its buffer")?;
    ensure!(count.checked_mul(stride) == Some(room.len()), "its count does not fill the view");

    let work = &mut Workspace::default();
    match mode.as_str() {
        "ATTRIBUTES" => codec::decode_vertex_buffer_into(room, count, stride, &packed, work)?,
        "TRIANGLES" => codec::decode_index_buffer_into(room, count, stride, &packed, work)?,
        "INDICES" => codec::decode_index_sequence_into(room, count, stride, &packed, work)?,
        _ => bail!("there is no mode `{mode}`"),
    }
    match filter {
        "NONE" => {}
        "EXPONENTIAL" => codec::decode_filter_exp(room, count, stride, work)?,
        "QUATERNION" => codec::decode_filter_quat(room, count, stride, work)?,
        _ => bail!("there is no filter `{filter}`"),
    }
    Ok(())
}
