//! The functions of maths libraries, which have much the same names in every engine.

use super::Walker;
use super::value::{Node, Origin, Summary, Value, Values};
use super::{Effect, Written, expand};
use crate::form::{Operator, Span};
use crate::language::Language;
use crate::names::{Meaning, Reading};

impl Walker<'_> {
    /// The value of a known function. `operands` begin with the receiver of a method, and `last`
    /// is where the last one is written.
    #[rustfmt::skip]
    pub fn maths(&mut self, name: &str, operands: &[Value], last: Span) -> Option<Value> {
        let is_csharp = self.flow.project.language == Language::CSharp;
        let values = &mut self.flow.values;
        Some(match (name, operands) {
            (_, &[from, to, weight]) if is_lerp(name) => self.blend(from, to, weight, last),
            // Unity's is a lerp by some function of the weight.
            ("smoothstep", &[from, to, weight]) if is_csharp => {
                let bend = values.opaque(Vec::new(), Origin::empty());
                let weight = values.add(Node::Product(weight, bend));
                self.blend(from, to, weight, Span::default())
            }
            // Unreal's weight is `dt * speed`.
            ("finterpto" | "vinterpto" | "rinterpto" | "qinterpto", &[from, to, delta, speed]) => {
                let weight = values.add(Node::Product(delta, speed));
                self.blend(from, to, weight, Span::default())
            }
            ("movetoward" | "movetowards" | "movetowardsangle" | "rotatetoward" | "rotatetowards"
            | "approach", &[from, _, step]) => {
                values.add(Node::Toward { from, step, written: Written::Limit(last) })
            }
            // The angle counts only if the vector is stored back. To all else it is as it was.
            ("rotated", &[from, .., step]) if matches!(values[from].node, Node::State(_)) => {
                let Summary { order, origin, meaning, .. } = values[from];
                values.add_with(Node::Toward { from, step, written: Written::At(last) }, |turned| {
                    (turned.order, turned.origin, turned.meaning) = (order, origin, meaning);
                })
            }

            ("add" | "plus" | "translated" | "translatedlocal" | "addinplace"
            | "addself", &[a, b]) => self.binary(Operator::Add, a, b),
            ("sub" | "subtract" | "minus"
            | "subself", &[a, b]) => self.binary(Operator::Subtract, a, b),
            ("mul" | "mulf" | "muls" | "mult" | "multiply" | "multiplyscalar" | "scale"
            | "scaleinplace" | "times",
            &[a, b]) => self.binary(Operator::Multiply, a, b),
            ("div" | "divf" | "divs" | "divide" | "dividescalar", &[a, b]) => values.quotient(a, b),
            ("addscaledvector", &[a, b, scale]) => {
                let step = values.add(Node::Product(b, scale));
                values.add(Node::Sum(a, step))
            }
            ("saturatingadd" | "wrappingadd", &[a, b]) => values.add(Node::Sum(a, b)),
            ("saturatingsub" | "wrappingsub", &[a, b]) => values.difference(a, b),

            ("min" | "max" | "minf" | "maxf" | "mini" | "maxi" | "fmin" | "fmax" | "fminf"
            | "fmaxf", &[a, b]) => self.bounded(a, b),
            ("clamp" | "clampf" | "clampi" | "clamp01" | "clamped" | "constrain" | "limitlength"
            | "limit" | "clampmagnitude" | "clamplength" | "clamplengthmax" | "saturate",
            &[value, ref limits @ ..]) => {
                let is_timed = limits.iter().any(|&limit| values[limit].order != Some(0));
                if is_timed { values.opaque(operands.to_vec(), Origin::empty()) } else { value }
            }
            ("fmod" | "fmodf" | "fposmod" | "posmod" | "remeuclid" | "repeat", &[a, b]) => {
                self.binary(Operator::Remainder, a, b)
            }
            ("float" | "double" | "f32" | "staticcast" | "clone" | "copy" | "into" | "degtorad"
            | "deg2rad" | "toradians" | "radians" | "rad" | "splat", &[value]) => value,
            ("floor" | "ceil" | "round", &[value]) if is_in_cells(values, value) => {
                values.opaque(vec![value], Origin::empty())
            }
            ("wrap" | "wrapf" | "wrapi" | "rotated" | "slide" | "extend" | "truncate" | "int"
            | "floor" | "round" | "ceil" | "applyquaternion" | "applyaxisangle" | "applyeuler"
            | "moveandslide"
            | "moveandslidewithsnap", &[value, ..]) => values.add(Node::Like(value)),
            ("transformdirection" | "transformvector" | "xform", &[.., value]) => {
                values.add(Node::Like(value))
            }
            ("genbool" | "randombool", &[.., chance]) => {
                let roll = self.reading(Reading::RandomFraction);
                self.binary(Operator::Less, roll, chance)
            }
            ("deltaangle" | "angledifference", &[from, to]) => values.difference(to, from),
            ("totalseconds" | "asseconds" | "assecsf32"
            | "assecsf64", &[time]) => self.in_unit(time, 1.0),
            ("totalmilliseconds" | "milliseconds" | "asmilliseconds" | "asmillis", &[time]) => {
                self.in_unit(time, 0.001)
            }

            ("vector2" | "vector3" | "vector2f" | "vector3f" | "vec2" | "vec3" | "vector"
            | "fvector" | "point" | "vector2i" | "vector3i" | "vector2int" | "vector3int"
            | "frotator" | "float2" | "float3" | "createvector", _) => {
                values.add(Node::Vector(operands.to_vec()))
            }
            ("euler" | "fromeuler", _) => {
                let angles = values.add(Node::Vector(operands.to_vec()));
                values.add(Node::Turn(angles))
            }
            ("angleaxis" | "fromrotationx" | "fromrotationy" | "fromrotationz", &[angle, ..])
            | ("fromaxisangle", &[_, angle]) => values.add(Node::Turn(angle)),

            ("normalized" | "normalize" | "normalizeorzero" | "getsafenormal" | "directionto"
            | "sin" | "cos" | "sinf" | "cosf"
            | "forward" | "right" | "up" | "back" | "left" | "down" | "getactorforwardvector"
            | "getactorrightvector" | "getforward", _) => values.direction(operands.to_vec()),
            ("sign" | "signf" | "signum" | "atan2" | "atan2f", _) => {
                values.timeless(operands.to_vec())
            }
            ("abs" | "absf" | "fabs" | "fabsf" | "length" | "magnitude", &[value]) => {
                let order = values[value].order;
                values.add_with(Node::Opaque(vec![value]), |summary| summary.order = order)
            }
            ("pow" | "powf" | "exp" | "expf" | "exp2" | "sqrt" | "sqrtf" | "dot" | "cross"
            | "distance" | "distanceto" | "hypot" | "lengthsquared" | "sqrmagnitude", _) => {
                values.opaque(operands.to_vec(), Origin::empty())
            }
            _ => return None,
        })
    }

    fn blend(&mut self, from: Value, to: Value, weight: Value, written: Span) -> Value {
        let values = &self.flow.values;
        let is_rate =
            values[weight].order == Some(1) || values[weight].meaning.intersects(Meaning::PACE);
        if is_rate && !matches!(*values.bare(to), Node::Sum(start, _) if start == from) {
            let weight = expand(values, weight);
            self.observe(None, Effect::OpenBlend { from, weight });
        }
        self.flow.values.add(Node::Blend { from, to, weight, written })
    }

    /// `min` or `max`. A fixed limit leaves the other value as it is, most of the time.
    fn bounded(&mut self, a: Value, b: Value) -> Value {
        let values = &mut self.flow.values;
        match (values[a].constant, values[b].constant) {
            (_, Some(_)) => a,
            (Some(_), _) => b,
            _ => values.either(a, b),
        }
    }

    fn in_unit(&mut self, time: Value, unit: f64) -> Value {
        match self.flow.values.bare(time) {
            Node::Delta(_) => self.flow.values.add(Node::Delta(Some(unit))),
            _ => self.reading(Reading::Clock(Some(unit))),
        }
    }
}

/// `x / size` or `x * 100`, which is rounded to snap to a grid.
fn is_in_cells(values: &Values, value: Value) -> bool {
    let is_scale = |by| values.is_inverse(by) || values[by].constant.is_some_and(|by| by >= 2.0);
    matches!(*values.bare(value), Node::Product(_, by) if is_scale(by))
        && values[value].order == Some(0)
}

fn is_lerp(name: &str) -> bool {
    let is_other =
        ["inverse", "inv", "unlerp", "vectors", "colors"].iter().any(|word| name.contains(word));
    (name.contains("lerp") && !is_other)
        || matches!(name, "mix" | "linear" | "linearinterpolate" | "interpolatewith")
}
