//! What a stone would make. The names are Gomoku's on every board: a five is a winning line, a four
//! lacks one stone, and a three lacks two.

/// What a stone would make along one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineClass {
    Quiet,
    /// More than five, where that does not win.
    Overline,
    Three,
    /// One more stone can make an open four.
    OpenThree,
    Four,
    /// Two fours on the one line, as in `X_XXX_X`.
    DoubleFour,
    /// Four in a row, with a five to be made at either end.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legality {
    /// No stone of O's can change this.
    Legal,
    /// Forbidden if two of its threes are truly open.
    HangsOnThrees,
    Forbidden,
}

/// The class of each of a cell's four lines, at three bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineClasses(u16);

impl LineClasses {
    const COUNT: usize = 1 << 12;

    pub const fn with(self, direction: usize, class_bits: u16) -> Self {
        Self(self.0 & !(7 << (3 * direction)) | class_bits << (3 * direction))
    }

    pub fn threat(self) -> Threat {
        const THREATS: &[Threat; LineClasses::COUNT] = &{
            let mut threats = [Threat::Quiet; LineClasses::COUNT];
            let mut classes = 0;
            while classes < LineClasses::COUNT {
                threats[classes] = LineClasses(classes as u16).combine();
                classes += 1;
            }
            threats
        };
        THREATS[usize::from(self.0) % Self::COUNT]
    }

    /// What Renju makes of X's stone, as far as its own lines can tell.
    pub const fn legality(self) -> Legality {
        let fours = self.count(LineClass::Four)
            + self.count(LineClass::OpenFour)
            + 2 * self.count(LineClass::DoubleFour);
        if self.count(LineClass::Five) > 0 {
            Legality::Legal
        } else if self.count(LineClass::Overline) > 0 || fours > 1 {
            Legality::Forbidden
        } else if self.count(LineClass::OpenThree) > 1 {
            Legality::HangsOnThrees
        } else {
            Legality::Legal
        }
    }

    pub const fn is(self, direction: usize, class: LineClass) -> bool {
        self.0 >> (3 * direction) & 7 == class as u16
    }

    const fn count(self, class: LineClass) -> u8 {
        let (mut count, mut direction) = (0, 0);
        while direction < 4 {
            count += self.is(direction, class) as u8;
            direction += 1;
        }
        count
    }

    const fn combine(self) -> Threat {
        let completions = 2 * (self.count(LineClass::OpenFour) + self.count(LineClass::DoubleFour))
            + self.count(LineClass::Four);
        match (completions, self.count(LineClass::OpenThree), self.count(LineClass::Three)) {
            _ if self.count(LineClass::Five) > 0 => Threat::Five,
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
pub struct ThreatCounts(u64);

impl ThreatCounts {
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
