//! The solutions themselves: listing, completing and symmetric ones.
