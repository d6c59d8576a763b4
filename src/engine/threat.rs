//! What a stone would make. The names are Gomoku's on every board: a five is a winning line, a four
//! lacks one stone, and a three lacks two.

/// What a stone would make along one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Quiet,
    Three,
    /// One more stone can make an open four.
    OpenThree,
    Four,
    /// Either of two cells would make five.
    OpenFour,
    Five,
}

/// What a stone would make along its four lines together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    Quiet,
    DoubleThree,
    Four,
    /// A four and a closed three, so another four can follow.
    FourAndMore,
    FourThree,
    /// Or two fours, which are as hard to stop.
    OpenFour,
    Five,
}

/// The class of each of a cell's four lines, at three bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(u16);

impl Classes {
    const COUNT: usize = 1 << 12;

    pub const fn with(self, direction: usize, class_bits: u16) -> Self {
        Self(self.0 & !(7 << (3 * direction)) | class_bits << (3 * direction))
    }

    pub fn threat(self) -> Threat {
        const THREATS: &[Threat; Classes::COUNT] = &{
            let mut threats = [Threat::Quiet; Classes::COUNT];
            let mut classes = 0;
            while classes < Classes::COUNT {
                threats[classes] = Classes(classes as u16).combine();
                classes += 1;
            }
            threats
        };
        THREATS[usize::from(self.0) % Self::COUNT]
    }

    const fn count(self, class: Class) -> u8 {
        let (mut count, mut direction) = (0, 0);
        while direction < 4 {
            count += (self.0 >> (3 * direction) & 7 == class as u16) as u8;
            direction += 1;
        }
        count
    }

    const fn combine(self) -> Threat {
        let completions = 2 * self.count(Class::OpenFour) + self.count(Class::Four);
        match (completions, self.count(Class::OpenThree), self.count(Class::Three)) {
            _ if self.count(Class::Five) > 0 => Threat::Five,
            (2.., _, _) => Threat::OpenFour,
            (1, 1.., _) => Threat::FourThree,
            (1, 0, 1..) => Threat::FourAndMore,
            (1, 0, 0) => Threat::Four,
            (0, 2.., _) => Threat::DoubleThree,
            (0, _, _) => Threat::Quiet,
        }
    }
}

/// How many cells offer each threat to one side, at ten bits each with the strongest highest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally(u64);

impl Tally {
    const BITS: u32 = 10;

    /// `Quiet` is shifted out, and so is not counted.
    const fn unit(threat: Threat) -> u64 {
        1 << (Self::BITS * threat as u32) >> Self::BITS
    }

    pub const fn replace(&mut self, old: Threat, new: Threat) {
        self.0 = self.0 + Self::unit(new) - Self::unit(old);
    }

    pub const fn count(self, threat: Threat) -> u64 {
        self.0 / Self::unit(threat) % (1 << Self::BITS)
    }

    /// Whether some cell offers `threat` or a stronger one.
    pub const fn reaches(self, threat: Threat) -> bool {
        self.0 >= Self::unit(threat)
    }
}
