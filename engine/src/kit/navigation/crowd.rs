use crate::{AnyHandle, hooks, service};
use glam::{IVec2, Vec2, ivec2, vec2};

/// Only so many of a bucket are looked at, so that a crush costs no more than a crowd.
const MOST_IN_A_BUCKET: usize = 12;

/// The service that keeps the members of a crowd from overlapping.
///
/// ```
/// # use engine::{navigation::*, prelude::*};
/// fn steer(position: Vec2, field: &FlowField, this: &This, crowd: &mut Crowd) -> Vec2 {
///     (field.direction(position) + crowd.separation(this.handle(), position, 6.0) * 2.0).clamp_length_max(1.0)
/// }
/// ```
#[service]
#[derive(Debug, Default)]
pub struct Crowd {
    /// Those of the last step, by bucket.
    members: Vec<Member>,
    /// Where each bucket starts, and where the last ends.
    starts: Vec<u32>,
    cells_in_a_unit: f32,
    arrivals: Vec<Member>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Member {
    handle: AnyHandle,
    position: Vec2,
    radius: f32,
}

impl Crowd {
    /// Returns a push away from the members that this one overlapped in the last step, and records its position for the
    /// next. Call it once in each update.
    ///
    /// The push's length is 0 with room to spare, and up to 1 in a crush. A member whose position or radius is not a
    /// number is left out.
    pub fn separation(&mut self, handle: impl Into<AnyHandle>, position: Vec2, radius: f32) -> Vec2 {
        let own = Member { handle: handle.into(), position, radius };
        if !(position.is_finite() && radius.is_normal() && radius > 0.0) {
            return Vec2::ZERO;
        }
        self.arrivals.push(own);
        // A cell is twice as wide as any two members reach, so four cells hold all the neighbours.
        let first = self.cell_at(position, -0.5);
        let buckets =
            [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)].map(|it| self.bucket_of(first.wrapping_add(it)));
        let mut push = Vec2::ZERO;
        for bucket in buckets {
            for other in self.members_in(bucket).iter().take(MOST_IN_A_BUCKET) {
                let (away, room) = (position - other.position, radius + other.radius);
                if away.length_squared() < room * room && other.handle != own.handle {
                    let distance = away.length();
                    push += if distance > 1e-4 {
                        away * (1.0 / distance - 1.0 / room)
                    } else {
                        part(own.handle, other.handle)
                    };
                }
            }
        }
        push.clamp_length_max(1.0)
    }

    fn cell_at(&self, position: Vec2, shift: f32) -> IVec2 {
        (position * self.cells_in_a_unit + shift).floor().as_ivec2()
    }

    /// Four cells in a square never share one.
    fn bucket_of(&self, cell: IVec2) -> usize {
        let buckets = self.starts.len().saturating_sub(1);
        (cell.x.wrapping_add(cell.y.wrapping_mul(181)) as usize) & buckets.saturating_sub(1)
    }

    fn members_in(&self, bucket: usize) -> &[Member] {
        let Some(&[start, end]) = self.starts.get(bucket..bucket + 2) else { return &[] };
        self.members.get(start as usize..end as usize).unwrap_or_default()
    }
}

/// A direction for one of two that are on the same spot. The other gets the opposite.
fn part(own: AnyHandle, other: AnyHandle) -> Vec2 {
    let [x, y, ..] = (own.serial ^ other.serial).wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes();
    (vec2(x.into(), y.into()) - 127.5).normalize() * if own < other { 1.0 } else { -1.0 }
}

#[hooks]
impl Crowd {
    /// A counting sort.
    fn late_update(&mut self) {
        // A fold by `f32::max` here crashes LLVM 22's loop vectoriser under link-time optimisation.
        let widest = self.arrivals.iter().map(|member| member.radius).max_by(f32::total_cmp).unwrap_or(1.0);
        self.cells_in_a_unit = 0.25 / widest;
        self.starts.clear();
        self.starts.resize((2 * self.arrivals.len()).next_power_of_two().max(256) + 1, 0);
        let buckets =
            Vec::from_iter(self.arrivals.iter().map(|member| self.bucket_of(self.cell_at(member.position, 0.0))));
        buckets.iter().for_each(|&bucket| self.starts[bucket] += 1);
        (1..self.starts.len()).for_each(|bucket| self.starts[bucket] += self.starts[bucket - 1]);
        self.members.resize(self.arrivals.len(), Member::default());
        for (member, bucket) in self.arrivals.drain(..).zip(buckets) {
            self.starts[bucket] -= 1;
            self.members[self.starts[bucket] as usize] = member;
        }
    }
}
