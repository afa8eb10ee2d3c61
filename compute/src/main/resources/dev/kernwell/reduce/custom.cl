// A custom reduction: the user's text, in the order of CustomFold's format arguments. It comes first
// in the program, out of reach of the template's macros, and #line makes the compiler name each part.
#line 1 "definitions"
%2$s

%1$s identity(void) { return (
#line 1 "identity"
%3$s
); }

%1$s map(%6$s const long i) { return (
#line 1 "map"
%4$s
); }

%1$s combine(const %1$s a, const %1$s b) { return (
#line 1 "combine"
%5$s
); }

#line 1 "template"
