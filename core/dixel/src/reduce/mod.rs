//! Shrinks an input while it keeps a fault.
