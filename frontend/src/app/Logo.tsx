import logo from "./logo.svg";

export function Logo() {
  return (
    <span className="flex items-center gap-2 font-display text-xl font-semibold">
      <img src={logo} alt="" className="size-7" />
      Warren
    </span>
  );
}
