//! UGI
