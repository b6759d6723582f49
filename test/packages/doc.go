// Package packages builds Warren as its users get it, and tries that outside the
// checkout. Its tests run make, so they have the build tag "packages".
package packages
