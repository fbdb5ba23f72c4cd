use super::grid::cell_of;
use engine::{AnyHandle, hooks, plugin::HandleNumbers, service};
use glam::{IVec2, Vec2, ivec2, vec2};

/// The radius of a size class's widest member, in the cells of that class. Two of them then reach half a cell.
const WIDEST: f32 = 0.25;
/// A cell is searched until its members add up to the area of twelve of the widest, so that a crush costs no more than
/// a crowd. That is over twice what fits there. The unit is a radius squared, in cells.
const MOST_IN_A_CELL: f32 = 11.99 * WIDEST * WIDEST;

/// The service that keeps the members of a crowd from overlapping.
///
/// ```
/// # use engine::{navigation::*, prelude::*};
/// fn steer(position: Vec2, field: &FlowField, this: &This, crowd: &mut Crowd) -> Vec2 {
///     (field.direction(position) + crowd.separation(this.handle(), position, 6.0) * 2.0).clamp_length_max(1.0)
/// }
/// ```
#[service(plugin = "engine")]
#[derive(Debug, Default)]
pub struct Crowd {
    /// Those of the last step, by bucket.
    members: Vec<Member>,
    /// Where each bucket starts, and where the last ends.
    starts: Vec<u32>,
    /// For the class of the widest members. Radii in one class differ by less than a factor of two.
    cells_in_a_unit: f32,
    /// The same for each narrower class.
    finer_cells: Vec<f32>,
    arrivals: Vec<Member>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Member {
    handle: AnyHandle,
    position: Vec2,
    radius: f32,
    #[cfg_attr(feature = "serde", serde(default))]
    size_class: u8,
}

impl Crowd {
    /// Returns a push away from the members that this one overlapped in the last step, and records its position for the
    /// next. Call it once in each update.
    ///
    /// The push's length is 0 with room to spare, and up to 1 in a crush. A member whose position or radius is not a
    /// number is left out.
    pub fn separation(&mut self, handle: impl Into<AnyHandle>, position: Vec2, radius: f32) -> Vec2 {
        let own = Member { handle: handle.into(), position, radius, size_class: 0 };
        if !(position.is_finite() && radius.is_normal() && radius > 0.0) {
            return Vec2::ZERO;
        }
        self.arrivals.push(own);
        let mut push = Vec2::ZERO;
        for (size_class, scale) in self.size_classes() {
            push += self.push_from_class(&own, size_class, scale);
        }
        push.clamp_length_max(1.0)
    }

    /// Each with its cells in a unit, the widest first.
    fn size_classes(&self) -> impl Iterator<Item = (u8, f32)> {
        (0..=u8::MAX).zip([self.cells_in_a_unit].into_iter().chain(self.finer_cells.iter().copied()))
    }

    fn push_from_class(&self, own: &Member, size_class: u8, scale: f32) -> Vec2 {
        let reach = own.radius * scale + WIDEST;
        let side = 2.0 * reach + 1.0;
        if side * side > self.members.len() as f32 + 4.0 {
            // A giant among dwarfs covers more cells than there are members.
            let class = self.members.iter().filter(|other| other.size_class == size_class);
            return class.map(|other| own.push_from(other)).sum();
        }
        let first = cell_of(own.position * scale - reach);
        let last = cell_of(own.position * scale + reach);
        let mut push = Vec2::ZERO;
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                push += self.push_from_cell(own, ivec2(x, y), size_class, scale);
            }
        }
        push
    }

    #[inline]
    fn push_from_cell(&self, own: &Member, cell: IVec2, size_class: u8, scale: f32) -> Vec2 {
        let corner = cell.as_vec2();
        let mut push = Vec2::ZERO;
        let mut area = 0.0;
        for other in self.members_in(self.bucket_of(cell, size_class)) {
            // Other cells and classes share the bucket.
            let place = other.position * scale;
            if other.size_class != size_class || !(place.cmpge(corner) & place.cmplt(corner + 1.0)).all() {
                continue;
            }
            push += own.push_from(other);
            let radius = other.radius * scale;
            area += radius * radius;
            if area > MOST_IN_A_CELL {
                break;
            }
        }
        push
    }

    fn bucket_of(&self, cell: IVec2, size_class: u8) -> usize {
        let buckets = self.starts.len().saturating_sub(1);
        let hash = cell.x.wrapping_add(cell.y.wrapping_mul(181)).wrapping_add(i32::from(size_class) * 7919);
        hash as usize & buckets.saturating_sub(1)
    }

    /// Gives each arrival its size class, and each class its cells.
    fn classify_arrivals(&mut self) {
        self.finer_cells.clear();
        // A fold by `f32::max` here crashes LLVM 22's loop vectoriser under link-time optimisation.
        let mut widest = self.arrivals.iter().map(|member| member.radius).max_by(f32::total_cmp).unwrap_or(1.0);
        self.cells_in_a_unit = WIDEST / widest;
        for size_class in 1..=u8::MAX {
            let limit = widest / 2.0;
            widest = 0.0;
            for member in self.arrivals.iter_mut().filter(|member| member.radius <= limit) {
                member.size_class = size_class;
                if member.radius > widest {
                    widest = member.radius;
                }
            }
            if widest == 0.0 {
                return;
            }
            self.finer_cells.push(WIDEST / widest);
        }
    }

    fn own_bucket(&self, member: &Member) -> usize {
        let scale = match usize::from(member.size_class) {
            0 => self.cells_in_a_unit,
            size_class => self.finer_cells.get(size_class - 1).copied().unwrap_or_default(),
        };
        self.bucket_of(cell_of(member.position * scale), member.size_class)
    }

    fn members_in(&self, bucket: usize) -> &[Member] {
        let Some(&[start, end]) = self.starts.get(bucket..bucket + 2) else { return &[] };
        self.members.get(start as usize..end as usize).unwrap_or_default()
    }
}

impl Member {
    #[inline]
    fn push_from(&self, other: &Self) -> Vec2 {
        let away = self.position - other.position;
        let room = self.radius + other.radius;
        if away.length_squared() < room * room && other.handle != self.handle {
            let distance = away.length();
            if distance <= 1e-4 {
                return part(self.handle, other.handle);
            }
            // Two that meet exactly head on would stay so, unless both step aside.
            let is_lined_up = away.x == 0.0 || away.y == 0.0 || away.x.abs() == away.y.abs();
            (away + away.perp() * if is_lined_up { 0.1 } else { 0.0 }) * (1.0 / distance - 1.0 / room)
        } else {
            Vec2::ZERO
        }
    }
}

/// A direction for one of two that are on the same spot. The other gets the opposite.
fn part(own: AnyHandle, other: AnyHandle) -> Vec2 {
    let [x, y, ..] = (own.serial() ^ other.serial()).wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes();
    (vec2(x.into(), y.into()) - 127.5).normalize() * if own < other { 1.0 } else { -1.0 }
}

#[hooks]
impl Crowd {
    /// A counting sort.
    fn late_update(&mut self) {
        self.classify_arrivals();
        self.starts.clear();
        self.starts.resize((2 * self.arrivals.len()).next_power_of_two().max(256) + 1, 0);
        let buckets = Vec::from_iter(self.arrivals.iter().map(|member| self.own_bucket(member)));
        buckets.iter().for_each(|&bucket| self.starts[bucket] += 1);
        (1..self.starts.len()).for_each(|bucket| self.starts[bucket] += self.starts[bucket - 1]);
        self.members.resize(self.arrivals.len(), Member::default());
        for (member, bucket) in self.arrivals.drain(..).zip(buckets) {
            self.starts[bucket] -= 1;
            self.members[self.starts[bucket] as usize] = member;
        }
    }
}
