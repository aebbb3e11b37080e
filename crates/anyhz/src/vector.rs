use glam::{DVec2, DVec3, Vec2, Vec3, Vec3A};

use crate::error::{Error, finite};

/// A value that can decay or change linearly: `f32`, `f64`, glam's 2D and 3D float vectors,
/// arrays of two or three floats and, with the `mint` feature, mint's vectors.
pub trait Vector: Copy + sealed::Widen {}

/// The outcome of one span of time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step<V> {
    /// The value at the end of the span.
    pub value: V,
    /// The integral of the value over the span. If the value is a velocity, add this to the
    /// position; `velocity * dt` is what makes paths differ between frame rates.
    pub distance: V,
}

impl<V: Vector> Step<V> {
    /// Refuses a result that overflows `V`.
    pub(crate) fn narrowed(value: DVec3, distance: DVec3) -> Result<Self, Error> {
        let step = Self { value: V::narrow(value), distance: V::narrow(distance) };
        finite("the result", step.value.widen())?;
        finite("the distance", step.distance.widen())?;
        Ok(step)
    }
}

mod sealed {
    /// Each formula is written once, on `DVec3`, so that an `f32` result is rounded only once.
    pub trait Widen {
        /// Whether its parts are `f32`.
        const IS_SINGLE: bool;
        fn widen(self) -> glam::DVec3;
        fn narrow(wide: glam::DVec3) -> Self;
    }
}

macro_rules! vectors {
    ($($type:ty, $part:ty: |$narrow:ident| $widen:expr, |$wide:ident| $shrink:expr;)*) => {$(
        impl Vector for $type {}
        impl sealed::Widen for $type {
            const IS_SINGLE: bool = size_of::<$part>() == size_of::<f32>();
            #[inline]
            fn widen(self) -> DVec3 {
                let $narrow = self;
                $widen
            }
            #[inline]
            fn narrow($wide: DVec3) -> Self {
                $shrink
            }
        }
    )*};
}

vectors! {
    f32, f32: |v| f64::from(v).widen(), |w| w.x as f32;
    f64, f64: |v| DVec3::new(v, 0.0, 0.0), |w| w.x;
    Vec2, f32: |v| v.as_dvec2().widen(), |w| w.truncate().as_vec2();
    DVec2, f64: |v| v.extend(0.0), |w| w.truncate();
    Vec3, f32: |v| v.as_dvec3(), |w| w.as_vec3();
    Vec3A, f32: |v| v.as_dvec3(), |w| w.as_vec3a();
    DVec3, f64: |v| v, |w| w;
    [f32; 2], f32: |v| Vec2::from(v).widen(), |w| Vec2::narrow(w).into();
    [f64; 2], f64: |v| DVec2::from(v).widen(), |w| DVec2::narrow(w).into();
    [f32; 3], f32: |v| Vec3::from(v).widen(), |w| Vec3::narrow(w).into();
    [f64; 3], f64: |v| v.into(), |w| w.into();
}

#[cfg(feature = "mint")]
vectors! {
    mint::Vector2<f32>, f32: |v| Vec2::from(v).widen(), |w| Vec2::narrow(w).into();
    mint::Vector2<f64>, f64: |v| DVec2::from(v).widen(), |w| DVec2::narrow(w).into();
    mint::Vector3<f32>, f32: |v| Vec3::from(v).widen(), |w| Vec3::narrow(w).into();
    mint::Vector3<f64>, f64: |v| v.into(), |w| w.into();
}
